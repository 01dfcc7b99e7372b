"""Derive the "airports" dataset from OpenFlights (https://openflights.org/data, ODbL).

python scripts/derive_airports.py AIRPORTS.dat ROUTES.dat
"""

import sys
from pathlib import Path

import pandas as pd

from sdne_core.datasets.download import DATA

AIRPORT_FIELDS = {
    4: "iata",
    2: "city",
    1: "airport",
    3: "country",
    6: "latitude",
    7: "longitude",
    11: "time zone",
}
# OpenFlights has no continents, so they come from the first part of the time zone.
CONTINENT_OF_ZONE = {
    "Africa": "Africa",
    "America": "North America",
    "Arctic": "Europe",
    "Asia": "Asia",
    "Atlantic": "Europe",
    "Australia": "Oceania",
    "Europe": "Europe",
    "Indian": "Africa",
    "Pacific": "Oceania",
}
# The countries whose time zones would mislead, or are missing.
COUNTRIES_OF_CONTINENT = {
    "Africa": ["Cape Verde"],
    "Asia": ["Maldives", "Qatar"],
    "North America": ["Bermuda", "United States"],
    "Oceania": ["Christmas Island", "Cocos (Keeling) Islands"],
    "South America": [
        "Argentina",
        "Bolivia",
        "Brazil",
        "Chile",
        "Colombia",
        "Ecuador",
        "Falkland Islands",
        "French Guiana",
        "Guyana",
        "Paraguay",
        "Peru",
        "Suriname",
        "Uruguay",
        "Venezuela",
    ],
}


def derive(airports_file: Path, routes_file: Path, out: Path) -> None:
    airports = _read(airports_file, AIRPORT_FIELDS).dropna(subset="iata")
    routes = _read(routes_file, {2: "source", 4: "target"}).drop_duplicates()
    routes = routes[routes.isin(set(airports["iata"])).all(axis=1)].query("source != target")
    airports = airports[airports["iata"].isin(routes.to_numpy().ravel())].sort_values("iata")
    airports.insert(4, "continent", _continents(airports))
    airports.round(3).to_csv(out / "airports.csv", index=False, lineterminator="\n")
    routes = routes.sort_values(["source", "target"])
    routes.to_csv(out / "airport-routes.csv", index=False, lineterminator="\n")


def _continents(airports: pd.DataFrame) -> pd.Series:
    country = airports["country"]
    listed = {name: part for part, names in COUNTRIES_OF_CONTINENT.items() for name in names}
    by_zone = airports["time zone"].str.split("/").str[0].map(CONTINENT_OF_ZONE)
    known = country.map(listed).fillna(by_zone)
    commonest = known.groupby(country).agg(lambda found: found.mode().iloc[0])
    return known.fillna(country.map(commonest))


def _read(path: Path, fields: dict[int, str]) -> pd.DataFrame:
    table = pd.read_csv(path, header=None, na_values=["\\N"], keep_default_na=False)
    return table[list(fields)].rename(columns=fields)


if __name__ == "__main__":
    derive(Path(sys.argv[1]), Path(sys.argv[2]), DATA)
