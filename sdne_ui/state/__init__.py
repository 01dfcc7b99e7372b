"""What a tab shows and what a visitor keeps: plain Python, with no Streamlit."""
