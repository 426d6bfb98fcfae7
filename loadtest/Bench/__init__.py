"""./dev bench: measures Troupe against its targets."""
