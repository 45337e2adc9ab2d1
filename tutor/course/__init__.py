"""Loading, rendering and checking the lessons."""
