"""Rules made at random from a game's own vocabulary. Only those that the game would accept are kept."""

from tabletop.rules import Effect
from tabletop.rules.automation.books import language_for
from tabletop.rules.effects.problems import problems
from tabletop.rules.effects.schema import Do, Lasts, Trigger

SECRET = "Xyzzy"  # In every word that a secret rule has of its own.
CONDITIONS = ("Burning", "Blessed")
BUSY_MOMENTS = (Trigger.TURN_START, Trigger.TURN_END, Trigger.HIT, Trigger.MISS, Trigger.STRUCK)


class RuleMaker:
    def __init__(self, game, rng):
        self.game, self.rng, self.words = game, rng, game.effect_vocabulary
        self.language = language_for(
            game, [Effect(name=name, carrier="condition", key=name) for name in CONDITIONS]
        )
        self.terms = sorted(self.language.terms.items())

    def rules(self, count):
        """They begin with a line of text on each custom condition, so that any other rule may name it."""
        made = [Effect(name=name, carrier="condition", key=name) for name in CONDITIONS]
        while len(made) < count:
            secret = self.rng.random() < 0.3
            effect = self.rule(f"{SECRET if secret else 'Rule'} {len(made)}", secret)
            if not problems(effect, self.language):
                made.append(effect)
        return made

    def rule(self, name, secret):
        pick = self.rng.choice
        carrier = pick(
            [{}, {}, {"covers": pick(["heroes", "npcs"])}, {"carrier": "condition", "key": pick(CONDITIONS)}]
        )
        extra = pick(
            [{}, {}, {"when": self.test()}, {"when": self.test()}, {"situation": name}, {"aura": 30}]
        )
        kind = pick([self.change, self.change, self.trigger, self.trigger, self.action])(name)
        return Effect(name=name, text=name, secret=secret, **carrier, **extra, **kind)

    def test(self):
        name, term = self.rng.choice(self.terms)
        return self.rng.choice([name, f"not {name}"] if term.type is bool else [f"{name} > 0", f"{name} < 2"])

    def number(self):
        name = self.rng.choice([name for name, term in self.terms if term.type is int])
        return self.rng.choice(["1", "2", "-1", "-3", "5", name, f"2 // {name}", f"{name} * 100"])

    def change(self, name):
        pick, keys = self.rng.choice, [selector.key for selector in self.words.selectors]
        operation = pick(["add", "add", "multiply", "at_least", "at_most", "roll_twice"])
        value = pick(["better", "worse"]) if operation == "roll_twice" else self.number()
        return {"change": pick([pick(keys), "attack", "damage"]), operation: value}

    def trigger(self, name):
        return {"trigger": self.rng.choice([*Trigger, *BUSY_MOMENTS * 3]), "steps": self.steps(name)}

    def action(self, name):
        targets = self.rng.choice(["self", "one", "allies", "enemies"])
        return {"action": {"targets": targets, "uses": 1}, "steps": self.steps(name)}

    def steps(self, name, depth=0):
        return [self.step(name, depth) for _ in range(self.rng.randint(1, 2 - depth))]

    def step(self, name, depth):
        pick, words = self.rng.choice, self.words
        do = pick(list(Do))
        subjects = {
            Do.CHECK: [one.key for one in words.checks],
            Do.DAMAGE: [one.key for one in words.damage],
            Do.HEAL: [one.key for one in words.healing],
            Do.RESOURCE: [one.path for one in words.resources],
            Do.ASK: ["gm", "player"],
            Do.ADD_CONDITION: [*CONDITIONS, pick(self.game.conditions).key],
        }
        duration = {"lasts": pick(list(Lasts)), "difficulty": "3", "fades": pick([True, False])}
        duration["check"] = pick(subjects[Do.CHECK] or [""])
        degrees = {Do.CHECK: [degree.value for degree in words.degrees], Do.ASK: ["yes", "no"]}.get(do)
        return {
            "do": do,
            "who": pick(["self", "other"]),
            "what": pick(subjects.get(do) or CONDITIONS),
            "amount": self.number(),
            "text": "" if do is Do.ADD_CONDITION else name,  # A condition's label is public.
            "duration": duration,
            "branches": {pick(degrees): self.steps(name, 1)} if degrees and not depth else {},
        }
