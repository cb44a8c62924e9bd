"""Effects as data: what a house rule, a condition or a feat says. `automation` carries them out."""
