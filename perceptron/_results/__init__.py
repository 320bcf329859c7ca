"""The machinery behind `results.py`: making results, remaking walks, and showing them."""
