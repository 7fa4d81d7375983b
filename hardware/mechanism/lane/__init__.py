"""The lane: one straight row of pins under a cover, on a wooden board with stock modules."""
