"""How a map looks: the same colours on the page and in exported figures."""
