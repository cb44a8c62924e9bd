"""Carries effects out: changes to numbers, triggers, actions and the durations of conditions."""
