"""Reading, checking, fixing and packing submission files."""
