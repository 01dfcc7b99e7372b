"""From a source to a finished run. Every interface goes through here."""
