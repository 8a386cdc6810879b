"""Which house rules make a game."""

from facedown.euchre import FARMERS_HAND_SWAP, Rules, engine

_DEFAULTS = {
    "target": 10,
    "deck": 24,
    "farmer_cards": 5,
    "farmer_rank": 10,
    "euchred_loner_points": 2,
}
_RANGES = {
    "target": (0, 1000),
    "max_hands": (1, 10_000),
    "farmer_cards": (3, 5),
    "farmer_rank": (9, 10),
    "euchred_loner_points": (2, 8),
}


def settle(rules: Rules) -> None:
    """Fill in the defaults, and refuse what could not be played or would change nothing."""
    given = {field.name for field, _ in rules.ListFields()}
    for name in _DEFAULTS.keys() - given:
        setattr(rules, name, _DEFAULTS[name])
    if "max_hands" not in given:
        if not rules.target:
            raise ValueError("with target=0 a game would never end, so set max_hands too")
        rules.max_hands = 10 * min(rules.target, _RANGES["target"][1])

    for name, (least, most) in _RANGES.items():
        if not least <= getattr(rules, name) <= most:
            raise ValueError(f"{name} must be from {least} to {most}, not {getattr(rules, name)}")
    if rules.deck not in (24, 32):
        raise ValueError(f"deck must be 24 or 32, not {rules.deck}")
    _check_farmers(rules)


def _check_farmers(rules: Rules) -> None:
    if rules.many_farmers and rules.farmers_hand != FARMERS_HAND_SWAP:
        raise ValueError("many_farmers does nothing without farmers_hand=swap")
    if not rules.farmers_hand:
        for name in ("farmer_cards", "farmer_rank"):
            if getattr(rules, name) != _DEFAULTS[name]:
                raise ValueError(f"{name} does nothing without farmers_hand=swap or redeal")
        return
    low = sum(engine.RANK[card] <= rules.farmer_rank for card in engine.deck(rules))
    if low < rules.farmer_cards * (1 + rules.many_farmers):
        who = "two seats can never both" if low >= rules.farmer_cards else "no seat can ever"
        raise ValueError(
            f"the deck has {low} cards of rank {rules.farmer_rank} or below, so {who} hold "
            f"{rules.farmer_cards} of them; lower farmer_cards or set deck=32"
        )
