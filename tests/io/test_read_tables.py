import bz2
import gzip
import lzma
import pickle

import pandas as pd
import pytest

from sdne_core.errors import InputError
from sdne_core.io import AmbiguousInput, preview
from tests.io.reading import column, expected, links, read, upload, workbook, written, zipped

NAMED, NUMBERED = "a-b b-c a-c c-d", "1-2 2-3 1-3 3-4"
WEIGHTED = "a-b:1.5 b-c:2 a-c:3 c-d:0.25"
CLEAN = "source,target,weight\na,b,1.5\nb,c,2\nc,a,3\nc,d,0.25\n"
BARE = CLEAN.partition("\n")[2]
FRAME = pd.DataFrame({"u": list("abcc"), "v": list("bcad"), "weight": [1.5, 2, 3, 0.25]})

SPELLINGS = {
    "clean": CLEAN,
    "no header": BARE,
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", " | "),
    "spaces": BARE.replace(",", "   "),
    "tabs and spaces": "a b\t1.5\nb\tc 2\nc a 3\nc\td\t0.25\n",
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": BARE.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'source,target,weight\na,b,"1,5"\nb,c,2\nc,a,3\nc,d,"0,25"\n',
    "sep line": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "other sep line": "sep=~\n" + CLEAN.replace(",", "~"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "titles": "Friends of ours,,\nExported on Monday,,\n,,\n" + CLEAN,
    "title without header": "Friends of ours\n\n" + BARE,
    "title above spaces": "Links from Paris to Rome\n" + BARE.replace(",", " "),
    "totals": CLEAN + ",,\nTotal,,6.75\n",
    "remark": CLEAN + "\nSource: our own survey\n",
    "empty rows and columns": "\n" + CLEAN.replace("\n", ",,\n,,,\n\n"),
    "margin": "".join(f",{line}\n" for line in CLEAN.split()),
    "repeated header": CLEAN.replace("c,a", "source,target,weight\nc,a"),
    "upper case": CLEAN.replace("source,target,weight", " SOURCE , Target,Edge Weight"),
    "columns reordered": FRAME[["weight", "v", "u"]].to_csv(index=False),
    "pandas index": FRAME.to_csv(),
    "pandas index twice": FRAME.reset_index(names="Unnamed: 0").to_csv(),
    "pandas without names": FRAME.set_axis(range(3), axis=1).to_csv(),
    "pandas without names or index": FRAME.set_axis(range(3), axis=1).to_csv(index=False),
    "pandas index without header": FRAME.to_csv(header=False),
    "R write.csv": '"","V1","V2","V3"\n"1","a","b",1.5\n"2","b","c",2\n"3","c","a",3\n'
    '"4","c","d",0.25\n',
    "R write.table": '"from" "to" "weight"\n"1" "a" "b" 1.5\n"2" "b" "c" 2\n"3" "c" "a" 3\n'
    '"4" "c" "d" 0.25\n',
    "Gephi": "Source,Target,Type,Id,Label,timeset,Weight\na,b,Undirected,0,,,1.5\n"
    "b,c,Undirected,1,,,2\nc,a,Undirected,2,,,3\nc,d,Undirected,3,,,0.25\n",
    "Cytoscape": '"SUID","interaction","name","selected","weight"\n"7","pp","a (pp) b","false",'
    '"1.5"\n"8","pp","b (pp) c","false","2"\n"9","pd","c (pd) a","false","3"\n'
    '"10","pp","c (pp) d","false","0.25"\n',
    "header in a comment": "# target, source, year, weight\na,b,1999,1.5\nb,c,1999,2\nc,a,2001,3\n"
    "c,d,2002,0.25\n",
    "networkx": "a b {'weight': 1.5}\nb c {'kind': 'x, y', 'weight': 2}\n"
    "c a {'weight': np.float64(3.0)}\nc d {'weight': 0.25, 'n': 1}\n",
    "comments": "#made by hand\n% and checked\na b 1.5 # first\nb c 2\n# c x 9\nc a 3\nc d .25\n",
    "relation and weight": "a\tpp\tb\t1.5\nb\tpp\tc\t2\nc\tpd\ta\t3\nc\tpp\td\t0.25\n",
    "matrix": ",a,b,c,d\na,0,1.5,3,0\nb,1.5,0,2,0\nc,3,2,0,0.25\nd,0,0,0.25,0\n",
    "matrix in another order": "x;d;c;b;a\na;;3;1,5;\nb;;2;;\nc;0,25;;;\nd;;;;\n",
    "matrix without corner": "a b c d\na 0 1.5 3 0\nb 0 0 2 0\nc 0 0 0 0.25\nd 0 0 0 0\n",
    "matrix without row names": "a,b,c,d\n0,1.5,3,0\n0,0,2,0\n0,0,0,0.25\n0,0,0,0\n",
    "matrix without column names": "a,0,1.5,3,0\nb,0,0,2,0\nc,0,0,0,0.25\nd,0,0,0,0\n",
    "matrix with totals": ",A,B,C,D,Total\na,0,1.5,3,0,4.5\nb,0,0,2,0,2\nc,0,0,0,0.25,0.25\n"
    "d,0,0,0,0,0\nTotal,0,1.5,5,0.25,6.75\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "lower triangle": ",a,b,c,d\na\nb,1.5\nc,3,2\nd,0,0,0.25\n",
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "zip": zipped({"README.txt": "hello", "__MACOSX/._g.csv": "x", "g.csv": CLEAN}),
    "zip with nodes": zipped({"nodes.csv": "id,x\na,1", "edges.csv": CLEAN}),
    "Parquet": written(FRAME.to_parquet),
    "Parquet with an index": written(FRAME.set_axis([7, 3, 5, 1]).to_parquet),
    "Excel": workbook(
        Notes=[["Collected in May"]],
        Data=[["Our links"], [], [None, *FRAME], *([None, *r] for r in FRAME.values)],
    ),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_one_graph_however_it_is_saved(spelling):
    graph = read(SPELLINGS[spelling])
    assert links(graph) == expected(WEIGHTED)
    assert sorted(graph.node_ids) == list("abcd")


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_previewed_reading_selects_the_same_graph(spelling):
    shown = preview(upload(SPELLINGS[spelling]))
    assert shown.problem is None
    assert len(shown.rows) == 4
    assert links(read(SPELLINGS[spelling], **shown.settings.changed_text())) == expected(WEIGHTED)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("a b", "a-b"),
        ("from,to\n1e+05,7\n7,8\n8,100000\n", "7-100000 7-8 8-100000"),
        ("# FromNodeId ToNodeId Sign\n1 2 1\n2 3 -1\n3 1 1\n", "1-2 1-3"),
        ("relation,shown_relation,x,y\np,p,a,b\nq,r,b,c\nr,r,c,a\nq,q,c,d\n", NAMED),
        ("a,b\nc,d\n", "a-b c-d"),
        ("Alice Bob\nBob Carol\n", "Alice-Bob Bob-Carol"),
        ("n1,n2\nn3,n4\nn4,n5\nn5,n3\n", "n1-n2 n3-n4 n4-n5 n3-n5"),
        ("u,v\nv,w\nw,u\n", "u-v v-w u-w"),
        ("source,target\ntarget,sink\nsource,sink\n", "source-target sink-target sink-source"),
        ("gene_a,gene_b\na,b\nb,c\nc,a\nc,d\n", NAMED),
        ("person,friend\na,b\nb,c\nc,a\nc,d\n", NAMED),
        ("a -> b\nb -> c\nc -> a\nc -> d\n", NAMED),
        ("[('a', 'b'), ('b', 'c'),\n ('c', 'a'), ('c', 'd')]", NAMED),
        ("(1, 2)\n(2, 3)\n(3, 1)\n(3, 4)\n", NUMBERED),
        ("| from | to |\n|---|---|\n| a | b |\n| b | c |\n", "a-b b-c"),
        ('{"from": "a", "to": "b"}\n{"from": "b", "to": "c"}\n', "a-b b-c"),
        ("1;2;3\n2;3;4\n3;4;3\n", "1-2:3 2-3:4 3-4:3"),
        ("0,1,3\n0,2,1\n0,3,2\n", "0-1:3 0-2 0-3:2"),
        ("1,2\n#x,2\n2,3\n", "1-2 #x-2 2-3"),
        ("1,a\n1,b\n1,c\n1,Total\n", "1-a 1-b 1-c 1-Total"),
        ("1,2,1\n2,1,1\n3,1,1\n", "1-2 1-3"),
        ("1,2,1289241911.72\n2,3,1289241941.5\n", "1-2 2-3"),
        ("a b {}\nb c {}\nc a {}\nc d {}\n", NAMED),
        ("a,b,knows\nb,c,likes\nc,a,knows\nc,d,knows\n", NAMED),
        ("a\tknows\tb\nb\tlikes\tc\nc\tknows\ta\nc\tknows\td\n", NAMED),
        ("actor,how,whom\na,knows,b\nb,likes,c\nc,knows,a\nc,knows,d\n", NAMED),
        ("a pp b c\nb pd c\nc pp d\n", NAMED),
        ("a b c\nb c\nc d\nd\n", NAMED),
        ("a: b, c\nb: c\nc: d\nd:\n", NAMED),
        ("source,target,year\na,b,1999\nb,c,2000\nc,a,1999\nc,d,2001\n", NAMED),
        ("1 2 3\n2 3\n3 4\n4\n", NUMBERED),
        ("1: 2 3\n2: 3\n3: 4\n", NUMBERED),
        ("node: friends\na: b, c\nb: c\nc: d\n", NAMED),
        ("<a> <b>\n<b> <c>\n", "<a>-<b> <b>-<c>"),
        ('from,to,more\na,b,{"k": 1}\n', "a-b"),
        ("1::2\n2::3\n3::1\n3::4\n", NUMBERED),
        ("4\n1 2\n2 3\n3 1\n3 4\n", NUMBERED),
        ("4 4 4\n1 2\n2 3\n3 1\n3 4\n", NUMBERED),
        ("4 4 4\n1 2 1\n2 3 1\n3 1 1\n3 4 1\n", NUMBERED),
        ("4 4\n0 1\n1 2\n2 0\n2 3\n", "0-1 1-2 0-2 2-3"),
        ("4 4\n1 2 5\n2 3 1\n3 1 1\n3 4 1\n", "1-2:5 2-3 1-3 3-4"),
        ("9 2\n1 2\n1 3\n", "9-2 1-2 1-3"),
        ("#FromNodeId\tToNodeId\n1\t2\n2\t3\n#7\t8\n3\t1\n3\t4\n", NUMBERED),
        ("1 2 1082040961\n2 3 1082155839\n3 1 1082414391\n3 4 1082439619\n", NUMBERED),
        ("% sym unweighted\n% 4 4 4\n1 2 1 9\n2 3 1 9\n3 1 1 9\n3 4 1 9\n2 1 1 9\n", NUMBERED),
        ("% asym posweighted\n1 2\t5 99\n2 3\t1 99\n3 1\t1 98\n3 4\t1 97\n", "1-2:5 2-3 1-3 3-4"),
        ("1 2 5\n2 3\n3 1\n3 4\n", "1-2:5 2-3 1-3 3-4"),
        ("1 2 4\n2 3 5\n3 1 6\n", "1-2:4 2-3:5 1-3:6"),
        ("source,target\n1,2.0\n2,3.0\n3,1.0\n3,4.0\n4,\n", NUMBERED),
        (",0,1\n0,1,2\n1,2,3\n2,3,1\n3,3,4\n", NUMBERED),
        (",1,2,3,4\n1,0,1,1,0\n2,1,0,1,0\n3,1,1,0,1\n4,0,0,1,0\n", NUMBERED),
        (",X1,X2,X3,X4\n1,0,1,1,0\n2,1,0,1,0\n3,1,1,0,1\n4,0,0,1,0\n", NUMBERED),
        ("0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n", "0-1 1-2 0-2 2-3"),
        ("0,1,2,3\n0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n", "0-1 1-2 0-2 2-3"),
        ("0 1 1\n1 0 0\n1 0 0\n", "0-1 0-2"),
        ("who,e1,e2,e3\na,1,0,1\nb,0,1,1\n", "a-e1 a-e3 b-e2 b-e3"),
        ("id,pick1,pick2\n1,2,3\n2,3,NA\n3,4,\n4,NA,NA\n", NUMBERED),
        ("#x #y\n#y #z\nbob #x\n", "#x-#y #y-#z #x-bob"),
        ("source,target\n#x,bob\nbob,al\n%y,al\n", "#x-bob al-bob %y-al"),
        ("007,NA\nNA,null\n1e5,007\n7,100000\n", "007-NA NA-null 007-1e5 7-100000"),
        ("NA,null\nnull,007\n007,1e5\n1e5,None\n", "NA-null 007-null 007-1e5 1e5-None"),
        ("1,2\n2,1.0\n01,1\n", "1-2 1.0-2 01-1"),
        ("source,target\na,b\nb,c\nTotal,a\n", "a-b b-c Total-a"),
        (workbook(S=[[1.0, 2], [2, 3.0], [3, 1], [3, 4.0]]), NUMBERED),
    ],
)
def test_layouts(text, wanted):
    graph = read(text)
    assert links(graph) == expected(wanted)
    assert set(graph.node_ids) == {node for pair in expected(wanted) for node in pair}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("names", [["é", "b"], ["Müller", "Zoë O’Neil", "Ångström", "Šimon", "€"]])
def test_western_names_survive(encoding, names):
    text = "source,target\n" + "".join(f"{name},hub\n" for name in names)
    assert set(read(text.encode(encoding)).node_ids) == {*names, "hub"}


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("New York,Los Angeles\nLos Angeles,San José\n", ["New York", "Los Angeles", "San José"]),
        ("Doe, J;Roe, K\nRoe, K;Poe, E\n", ["Doe, J", "Roe, K", "Poe, E"]),
        ('"New York" Boston\nBoston "Las Vegas"\n', ["New York", "Boston", "Las Vegas"]),
        ('"Al" Y\tb\nb\t5" nail\n', ['"Al" Y', "b", '5" nail']),
        ('source,target\n" a" , b \n"x\n# y",b\n', [" a", "b", "x\n# y"]),
        ("東京,Ã©\nÃ©,Москва\n", ["東京", "Ã©", "Москва"]),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", ["(0, 0)", "(0, 1)", "(1, 1)"]),
        ("(0, 0) (0, 1)\n(0, 1) (1, 1)\n", ["(0, 0)", "(0, 1)", "(1, 1)"]),
        ("Ann Lee -> Bob\nBob -> Cy\n", ["Ann Lee", "Bob", "Cy"]),
        ("5 3\n0 1\n1 2\n2 0\n", ["0", "1", "2", "3", "4"]),
    ],
)
def test_ids_are_kept_as_written(text, ids):
    assert read(text).node_ids == ids


def test_konect_bipartite_ids_restart_on_each_side():
    graph = read("% bip unweighted\n1 1\n1 2\n2 1\n")
    assert set(links(graph)) == {
        ("left:1", "right:1"),
        ("left:1", "right:2"),
        ("left:2", "right:1"),
    }
    assert column(graph, "type")["right:2"] == "right"


@pytest.mark.parametrize(
    ("rows", "settings", "wanted", "note"),
    [
        ("a,b,2\nb,a,2\nb,c,1", {}, "a-b:2 b-c", "1 pair listed both ways"),
        ("a,b,2\nb,a,5\nb,c,1", {}, "a-b:5 b-c", "the larger"),
        ("a,b,2\na,b,5\nb,c,1", {}, "a-b:7 b-c", "Merged 1 repeated row"),
        ("a,b,\na,b,\nb,a,\nb,c,", {}, "a-b b-c", "stays unweighted"),
        ("a,b,2\na,b,5\nb,c,3", {"weight": "none"}, "a-b b-c", "stays unweighted"),
        ("a,a,9\na,b,2", {}, "a-b:2", "1 self-loop"),
        ("a,b,0\nb,c,4\nc,d,2", {}, "a-b:2 b-c:4 c-d:2", "Kept 1 row of weight 0"),
        ("a,b,0\nb,c,4", {"zero_weights": "drop"}, "b-c:4", "Dropped 1 row of weight 0"),
        ("a,b,1\na,c,0\na,d,0\nb,c,1\nb,d,0\nc,d,1", {}, "a-b b-c c-d", "Dropped 3 rows"),
        ("a,b,-3\nb,c,4", {}, "b-c:4", "1 row with a negative weight"),
        ("a,b,−3\nb,c,4", {"negative_weights": "absolute"}, "a-b:3 b-c:4", "Ignored the sign"),
        ("a,b,NA\nb,c,4", {}, "a-b b-c:4", "weight 1 to 1 row"),
        ('a,b,"1,234.5"\nb,c,"2,000"', {}, "a-b:1234.5 b-c:2000", "weighted"),
        ('a,b,"1.234,5"\nb,c,2.000', {}, "a-b:1234.5 b-c:2000", "weighted"),
        ("a,b,50%\nb,c,1e-2", {}, "a-b:0.5 b-c:0.01", "weighted"),
        ("a,b,1\nA,b,1", {}, "a-b A-b", "differs only in case"),
        ("1,2,1\n2,NA,1", {}, "1-2 2-NA", "'NA' as an id"),
        ("a,b,1\nc,,", {}, "a-b", "1 row with an empty end"),
        ("a,b,1\nb,c,1\nx,y,1", {"largest_component": True}, "a-b b-c", "3 of 5 nodes"),
    ],
)
def test_rules_are_applied_and_noted(rows, settings, wanted, note):
    graph = read(f"source,target,weight\n{rows}", **settings)
    assert links(graph) == expected(wanted)
    assert note in " ".join(graph.notes)


@pytest.mark.parametrize(
    "data",
    [
        "emettore,ricevente\na,b\nb,c\nc,a\n",
        "3 2\n1 2\n1 3\n",
        "140 15 31\n160 15 22\n500 31 16\n520 22 16\n560 16 15\n",
        "a b c\na d\nb c d e\n",
        'source,target,weight\na,b,"1,234"\nb,c,5\n',
        "a b\nb c\n#c a\nc d\n",
        "userId,movieId\n1,1\n1,2\n2,1\n",
        "ann,alien,scary\nbob,alien,long\nann,up,long\n",
        zipped({"one.csv": "a,b", "two.csv": "c,d"}),
        workbook(First=[["a", "b"]], Second=[["c", "d"]]),
    ],
    ids=lambda data: str(data[:12]),
)
def test_ambiguous_files_ask_and_each_answer_is_another_graph(data):
    with pytest.raises(AmbiguousInput) as caught:
        read(data)
    question = pickle.loads(pickle.dumps(caught.value))
    assert str(question) == str(caught.value)
    graphs = [str(links(read(data, **answer))) for answer in question.readings.values()]
    assert len(set(graphs)) == len(graphs) > 1
    assert all(
        f"{k}={v}" in str(question) for a in question.readings.values() for k, v in a.items()
    )
    shown = preview(upload(data))
    assert shown.problem.readings == question.readings
    assert len(shown.rows)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("source,target\n", "no rows"),
        ("# nothing\n", "only comments"),
        ("a\nb\nc\n", "one column"),
        ("from,to\na,a\nb,b\n", "no link"),
        (CLEAN + "d,e,heavy\n", "Line 6: the weight 'heavy'"),
        ("a,b,#DIV/0!\n" + BARE, "Line 1: the weight"),
        (SPELLINGS["matrix"].replace("3,2", "3,two"), "Line 4: the weight 'two'"),
        ("source,weight\na,1\nb,2\n", "other end"),
        ("source,weight,date\na,1,May\nb,2,June\n", "other end"),
        (CLEAN + "d,e,inf\n", "Line 6"),
        (CLEAN + "d,e,1e39\n", "Rescale"),
        (CLEAN + "d,e,1,5\n", "Line 6 has 4 cells"),
        (CLEAN + '"d,e,1\nd,f,2\n', "Line 6: a quoted cell"),
        ("name,age\nAl,30\nBo,41\nCy,30\nDi,22\n", "node table"),
        ("id,d0,d1,d2\na,0.1,0.2,0.3\nb,0.5,0.2,0.1\nc,0.3,0.3,0.9\n", "measurements"),
        ("4 3\n2\n1 3\n2 4\n3\n", "METIS"),
        ("c made up\np edge 3 2\ne 1 2\ne 2 3\n", "DIMACS"),
        ("1 First\n2 Second\n#\n1 2\n", "Trivial Graph"),
        ("5.1,3.5,1.4,0.2\n4.9,3.1,1.4,0.2\n4.7,3.2,1.3,0.2\n", "measurements"),
        ("Ann Lee Bob {}\nBob Cy {}\n", "Line 1 does not have two ids"),
        ("Id,Label,group\n1,Ann,x\n2,Bob,y\n", "node table"),
        (",a,a,b\na,0,1,1\nb,1,0,1\nc,1,1,0\n", "name of its own"),
    ],
)
def test_unusable_tables_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_columns_by_name_or_number():
    text = "P,Q,R,Hours\na,x,b,2\nb,y,c,3\n"
    assert links(read(text, source="p", target=3, weight="4")) == expected("a-b:2 b-c:3")
    assert links(read(text, source="Q", target="R", separator=",")) == expected("b-x c-y")
    with pytest.raises(InputError, match="'P', 'Q', 'R', 'Hours'"):
        read(text, weight="minutes")
    shown = preview(upload(text), weight="minutes")
    assert shown.columns == ["P", "Q", "R", "Hours"]
    assert "minutes" in str(shown.problem)


def test_a_literal_tab_or_space_is_a_separator():
    assert read("a,1\tb,2\n", separator="\t", header=False).node_ids == ["a,1", "b,2"]
    assert read("a,1 b,2\n", separator=" ", header=False).node_ids == ["a,1", "b,2"]


def test_preview_says_the_reading_in_a_sentence():
    shown = preview(upload(SPELLINGS["decimal commas"]))
    assert shown.rows.iloc[0].tolist() == ["a", "b", "1,5"]
    assert shown.sentence == (
        "Read as an edge list, separated by semicolon, with a header: 'source' links to 'target', "
        "weights in 'weight'."
    )
