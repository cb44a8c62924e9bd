"""The pages around a campaign that are not play: home, joining, house rules and the admin panel."""
