"""What every page stands in: navigation, the session, live redrawing and the graph picker."""
