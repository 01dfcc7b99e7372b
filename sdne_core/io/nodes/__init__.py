"""What is known about nodes: node tables, attributes and features."""
