"""Terminal, JSON, SARIF and HTML renderings of results."""
