"""What characters do: attacks, damage, checks and the other actions, and the offers of them."""
