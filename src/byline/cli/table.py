"""Every command, under its heading in the help, with the module that defines it."""

SECTIONS = {
    "Start": {"demo": "demo", "init": "init", "join": "init", "login": "login"},
    "Run": dict.fromkeys(("run", "collect", "write", "publish"), "run")
    | {"draft": "draft", "discuss": "discuss", "schedule": "schedule"},
    "Decide": dict.fromkeys(("review", "approve", "reject", "keep"), "review")
    | {"edit": "edit"}
    | dict.fromkeys(("pause", "resume", "resolve", "retract"), "outbox"),
    "Look": {"status": "upkeep", "dashboard": "dashboard"}
    | dict.fromkeys(("brief", "stories", "why", "facts"), "stories")
    | {"drafts": "drafts", "show": "drafts", "export": "dashboard"},
    "Check": {"check": "check", "read": "read", "verify": "upkeep", "doctor": "doctor"},
    "Look after": {
        "sources": "sources",
        "settings": "settings",
        "models": "models",
        "secret": "login",
        "notify": "notify",
        "voice": "voice",
        "prune": "upkeep",
    },
}
MODULES = {name: module for section in SECTIONS.values() for name, module in section.items()}
