"""The Explore and Hypergraphs pages. Other pages borrow their colours and their selection."""
