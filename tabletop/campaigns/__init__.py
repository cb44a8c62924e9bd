"""The rows that every app builds on (the campaign, its seats and its entries), and who is asking."""
