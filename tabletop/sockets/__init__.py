"""What any websocket needs: a base consumer, and the channel layer of a single process."""
