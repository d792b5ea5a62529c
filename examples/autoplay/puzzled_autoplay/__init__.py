"""Plays the puzzle on the screen, through the detect routes of a puzzled service."""
