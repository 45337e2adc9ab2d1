"""Cribbage Tutor. Only `tutor.cribbage` is public: see docs/public-surface.md."""
