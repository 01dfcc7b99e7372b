"""What a map shows, and drawing it: one Scene serves the page, pictures and the HTML export."""
