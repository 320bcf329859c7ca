"""The machinery that runs the algorithms: two backends behind the seam in `seam.py`."""
