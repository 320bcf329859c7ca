"""Turns what the caller passes into what a backend needs, or says what is wrong with it."""
