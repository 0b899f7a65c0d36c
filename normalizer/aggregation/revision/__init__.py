"""With a language model: whole phrases compete with the words that the election chose."""
