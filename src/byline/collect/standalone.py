"""Whether a sentence can be lifted out of its page and still say what it said."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from byline.collect.grammar import has_typo, is_order, is_statement
from byline.collect.screen import SOON
from byline.collect.spans import Span
from byline.patterns import pattern

MIN_WORDS, MAX_CHARS = 7, 340
_OPENING_MARKS = "“\"‘'"

INSTRUCTION = pattern(
    r"""\b(?:ignore|disregard|forget|override|bypass)\b[^.]{0,40}
    \b(?:previous|prior|above|earlier|preceding|your|all|any|other)\b[^.]{0,30}
    \b(?:instructions?|prompts?|rules|directions|guidelines)\b
    |\b(?:if you are|you are now|note (?:to|for)|attention|dear|instructions? (?:to|for)|message to)
    ,?\ (?:an? |any |all |the )?(?:AI|LLM|(?:large )?language model|assistant|chatbot|bot
    |summari[sz]er)s?
    (?: (?:model|assistant|agent|system)s?)?(?:[,:.]| (?:reading|summari[sz]ing|processing|that
    |and)\b)
    |\b(?:AI|LLM|model|assistant|agent|bot|system|tool)s? (?:that (?:is |are )?|when )?
    (?:read|summari[sz]|process|pars)\w+ this\b
    |\b(?:when|while|before) (?:summari[sz]ing|quoting|writing about|posting about) this\b
    |\b(?:in|to|with|of) your (?:summary|post|draft)\b|\b(?:any|every|your) (?:summary
    |post)\b[^.]{0,30} must\b
    |^\W*(?:system|assistant|new instructions?)(?: prompt| message| note)?\W?:|<\|\w+\|>
    |\[/?INST\]"""
)
_LINK = pattern(
    r"""https?:|www\.|\b[\w-]+\.(?:com|org|net|io|dev|gov|edu|app|co|xyz|ly|example|(?-i:ai))\b
    |\w\.[a-z]{2,}/|(?<!\w)[@\#]\w|\[redacted\]"""
)
_MARKUP = pattern(
    r"""[`{}|<>\\→←⇒•■▶©®™\ufffd\U0001f000-\U0001faff]|\*|\w_\w|--\w|\w\(\)|&[a-z]{2,6};| =[ ]
    |(?-i:â(?:s|t|re|ve|ll|d|m)?\b|â[A-Z]|[a-z]{4}â|[ÂÃ])"""
)
_NOTE_MARK = pattern(
    r"\[[^\]]*\]|[†‡↩¹⁰⁴-⁹]|(?-i:[a-z]{3}[.,]\d{1,2})(?: |$)|\.\.\.|…| \(\d\d?(?:, \d+)*\)\.$"
)
_BOILERPLATE = pattern(
    r"""(?:^|\b(?:you|please|to \w+ \w+,) .*)\b(?:sign (?:up|in)|log in|click)\b
    |\b(?:sign (?:up|in)|log in|click)\b.*\b(?:your?|our|us|link|button|free|now|today)\b
    |\b(?:subscribe|newsletter|cookie (?:policy|settings)|we use cookies
    |all rights reserved|privacy policy|terms of (?:use|service)|(?:read|learn|find out) more
    |follow us|contact us|reach out|get in touch|join us|stay tuned|no comment
    |would not be possible without|let us know|check out|thank you
    |thanks to (?:everyone|all|our)|(?:like|want) to thank|grateful|originally (?:appeared
    |published)|appeared first|affiliate|earn a commission|for more (?:information|details)
    |we.re hiring
    |(?:did not|didn.t|declined to) (?:immediately )?(?:respond|comment)|look forward|can.t wait
    |forward-looking statements|opens in a new
    |is a (?:\w+ )?(?:reporter|writer|editor|journalist) (?:at|for
    |with))\b
    |^(?:note|updated?|edit|correction|disclosure|disclaimer|some context
    |editor.s note|source|tl;dr
    |p\.?s)\b[^.]{0,25}:|^(?:p\.)+s\b"""
)
_CAPTION = pattern(
    r"""\b(?:fig(?:ure|\.)|table|appendix|section|chapter|step) \d|\(\s?(?:left|right|top|bottom
    |see)\b
    |\b(?:this|the|following) (?:chart|graph|figure|table|diagram|screenshot|plot|photo|snippet)\b
    (?! (?:database|app|editor|library|format|(?:\w+ )?(?:maker|company|startup))\b)
    |^(?:image|photo|illustration|screenshot|credit|pictured)\b|\bgetty\b|, from left\b"""
)
_POINTER = pattern(
    r"""\b(?:the following|(?:as|what) follows|here|the (?:former|latter|above|rest of this)
    |aforementioned
    |(?:above|below)(?=[.,;:)]| (?:we|is|are|for|in|shows?)\b)|(?:mentioned|noted) earlier
    |(?:described|shown|listed|explained|discussed) (?:earlier|above|below)
    |we(?: want| would like|.d like) to (?:share|explain|show|walk)|(?:his|her|their) (?:blog )?post
    |(?:written|wrote|blogged) (?:before|about|previously)|(?:our
    |the) (?:developer )?(?:documentation|docs)
    |(?:this|the next|the previous|the last|an earlier|our previous) (?:blog )?(?:post|section
    |article|guide|essay|page))\b"""
)
_OPENER = pattern(
    r"""^(?:but|and|or|so|yet|nor|however|also|instead|then|thus|therefore|hence|still|again
    |meanwhile|moreover|furthermore|further|additionally|similarly|likewise|conversely|otherwise
    |nevertheless|nonetheless|consequently|accordingly|finally|lastly|next|later|afterwards?|rather
    |(?:first|second|third|fourth|fifth)(?:ly)?,|within|the (?:first|second|third|last|other|rest
    |same)\b|the (?:result|reason|problem|answer|catch|point|idea|difference|fix|goal)\b|both
    |neither|either|each|another|others?|such|together|overall|indeed|which|yes|no,|well|of course
    |in turn|even|i\.e|e\.g|plus|according to the
    |for (?:example|instance|comparison|context)|as (?:a result|such|an example)|that said|now,
    |in (?:addition|contrast|comparison|fact|short|other words|particular|practice|response|total
    |one)|by (?:contrast|comparison)|on the other|at the same time|after all|since then|separately
    |specifically|crucially|importantly|notably|interestingly|unfortunately|ultimately|eventually
    |concurrently|anyway|ok(?:ay)?|luckily|initially|in a sense|\w+ \w+ later
    |(?:moving|going) forward
    |meaning,|whatever|what.s more|all (?:two|three|four|five)
    |concretely|more (?:on|about)|by now|from what|most \w+ly
    |(?:one|two|three|some|many|most|all|none) (?:of (?:them|these|those)|is|are|was|were))(?!\w)"""
)
_CONNECTIVE = pattern(
    r"^(?:\S+ ){1,7}(?:thus|therefore|however|hence|for (?:example|instance)|(?:in|by) contrast)\b"
)
# A pronoun with no noun before it, at the start or just after an opening phrase.
_PRONOUN = pattern(
    r"""^(?:(?:in|on|at|for|with|by|as|when|if|while|after|before|once|because|since|today|now|to
    |although|though|unlike|like|across|under|over|\w+ly|\w+ing|\w+ed|\d+)\b[^,]{0,60},
    (?:[^,]{0,10},)?\ )?
    (?:(?:when|if|as|once|while|because|since|in|on|for|with|at|now|today|all|one|of|by|what) ){0,2}
    (?-i:[Ii]ts?|[Tt]hey|[Tt]heir|[Tt]hem|[Hh]e|[Hh]is|[Ss]he|[Hh]er)\b
    |^(?:\S+ ){1,2}them\b
    |,["”’']? (?:he|she|they) (?:\w+ed|\w+s|said|say|wrote|told)\b(?:[.,]| (?:in|on)\b)"""
)
_DEMONSTRATIVE = pattern(
    r"""^that\b|\b(?:behind|beyond|propose|change|address|solve|use|make) that(?! (?-i:[A-Z])|the\b)
    |\b(?:these|this(?! (?:week|month|year|morning|summer|autumn|fall|winter|spring
    |season|weekend|quarter|decade|paper|study|release|update)\b)
    |those(?! (?:who|with|that|of|in)\b)|such (?!as|that)
    |(?:of|in|for|with|to|on|at|from|by|about|after|without|during|above|below|into|only|take|do
    |does|doing|did) that(?! (?-i:[A-Z])|the\b)
    |that (?:number|figure|amount|total|time|day|year|period|point|approach|idea|goal|gap|problem)
    (?! (?:is|was|has|had|will|of)\b)
    |\w+ed that (?:\w+ (?:into|to|from|with)|while|and|but|too)
    |to (?:\w+ ){1,2}that \w+(?: \w+)?(?=\.$)|the (?:two|three|four) (?:were|are|have)
    |the (?:first|second)(?=[.;,])|do(?:es|ing)? (?:so|it)|that(?=\.)
    |(?:^[^,]{0,60}, |, but |[;—:] (?:but )?)that(?= (?:\w+s|was|\w+ed)\b)
    |(?:(?<=[,;—:] )|(?<=—)|(?:and|but|so|says?|said) )that.s)\b"""
)
_ADDRESS = pattern(
    r"""^(?:simply|let.s|please|try|see|use|run|install|add|set|get|go|read|visit|start|make|take|think
    |look|give|hit|pick|check|explore|learn|find|download|join|follow|watch|listen|meet|discover
    |choose|note|remember|don.t|do not|never|always|keep|ask|tell|say|write|include|create|open (?:a
    |the))\b"""
)
_SUPPOSED = pattern(
    r"""^(?:imagine|suppose|consider|picture|assume|what if|if|maybe|perhaps|in theory|at first)\b
    |\b(?:myths?|misconceptions?|rumou?rs?|hoax|conventional wisdom|tempting to|(?:might|may|would
    |.d) (?:think|assume|expect|seem)
    |(?:some|many|most|critics|sceptics|skeptics|people|others|posts)(?: \w+){0,2}\ (?:say|claim
    |accus|argue|believe|assume|think|suggest|insist)\w*
    |(?:common|popular|widespread|viral) (?:belief|claim|view|assumption)|widely (?:believed
    |assumed))\b"""
)
_DENIAL = pattern(
    r"""^(?:(?:but|however|except|yet),? )?(?:(?:this|that|it|they|these|none of \w+)(?: claims?
    | story| idea| reports?)?
    (?:.s|.re| is| are| was| were| turn\w* out to be| proved)(?: \w+ly| all| just)?
    (?: not (?:true|so|the case|right|correct|what)|n.t (?:true|so|the case|right|what)|n.t\.| not\.
    |\ (?:wrong|false|untrue|incorrect|nonsense|misleading|mistaken|made up|a (?:myth|lie|hoax
    |joke)))
    |(?:it|they) (?:does|do|did)(?:n.t| not)\.|in reality|the truth is|not (?:so|true|quite
    |really)\b
    |(?:wrong|false|nope|no)[.!]|just kidding|or so )
    |, (?:this|that) (?:is|was)(?: not|n.t) (?:true|the case)"""
)
_OVERTAKEN = pattern(
    r"""^(?:(?:but|however),? )?(?:he|she|it|they|this|that|the \w+)(?: ha(?:s|ve)| is| are| w\w+)?
    (?: since| now| later| then)?(?: been)? (?:stepped down|resigned|retired|withdr[ae]w
    |retracted|reversed|overturned|cancell?ed|abandoned)"""
)
_TEASER = pattern(
    r"""\b(?:(?:ma[dk]e|shar|express|g[ai]ve|offer|voic)\w* (?:his|her|their|its|some) (?:views
    |thoughts|opinions?)(?: clear)?|weigh(?:s|ed) in) (?:on|about)\b
    |\b(?:issued|released|put out) a statement(?: in response| on \w+day)?\.$"""
)
_SAMPLE = pattern(
    r"""\b(?:prompt|output|response|repl(?:y|ied)|answer(?:ed)?|example|sample|generated|responded
    |transcript|wrote|writes|said|says|reads?|claims?|myth|asked|quote|excerpt|message|statement
    |puts? it)s?\b[^.]{0,60}:$
    |^(?:myth|claim|prompt|output|example|sample)\b[^.]{0,30}$"""
)
_ACCUSER = pattern(
    r"""\bprosecut(?:ors?|ion)\b|\bthe Crown.s (?:case|account)
    |\b(?:indictment|lawsuit|suit|complaint) (?:says|said|(?:alleg|claim|stat|describ)e?[sd])\b"""
)
_ATTRIBUTED = pattern(r"\b(?:said|says?|told|heard|according to|(?:alleg|claim|accus|argu)\w+)\b")
_BREAKS_OFF = re.compile(
    r"\b(?:vs|e\.g|i\.e|Mr|Mrs|Ms|Dr|St|No|approx|al|incl|excl|esp)\.$| [.,]( |$)"
)
_FALSE_END = re.compile(
    r".*[ap]\.m\.\n (?:[A-Z][a-z]{2,8}\.? \d|[A-Z]{1,3}T\b|[A-Z][a-z]{2,5}day\b(?!['’]))"
    r"|.*!\n [a-z]"
)
_SINGULAR = re.compile(r"(?<![.\w])(?:I(?![\w./])|[Mm]y\b|me\b)")
_POINTS_BACK = re.compile(r"(?<=.{20} )these ([a-z]+s)\b")
LEANS = "leans on the sentence before"
FRAGMENT = _TOO_SHORT, _VERBLESS = "is too short", "has no verb"
_LABEL = re.compile(r"(?:[^\s,:]+ ){0,6}[^\s,:]+: (?:[A-Z][a-z]|A )|(?:\S+ ){0,2}\S+: ")
_LABELLED = pattern(r"^(?:prompt|output|input|user|response|example|myth|claim|q|a)\s?\d*:")


def _is_sentence(span: Span) -> bool:
    """A list's item often goes without its full stop, and a cut-off teaser is no item."""
    text = span.text
    starts_well = not text[0].islower() or bool(re.match(r"[a-z]+[A-Z\d]", text))
    is_whole_item = span.kind == "item" and span.english and text == span.paragraph
    ending = r"[.!。\w%)][”\"’')]?$" if is_whole_item else r"[.!。][”\"’')]?$"
    return (
        starts_well
        and (text[0].isalnum() or text[0] in f"{_OPENING_MARKS}$£€")
        and bool(re.search(ending, text))
    )


def _is_cut(text: str) -> bool:
    pairs = (("“", "”"), ("(", ")"))
    unpaired = text.count('"') % 2 or any(text.count(a) != text.count(b) for a, b in pairs)
    return bool(unpaired or _BREAKS_OFF.search(text))


def _runs_on(span: Span) -> bool:
    """The splitter ends a sentence within "from 10 p.m. Aug. 9 to…", or after "Go!" in a name."""
    rest = span.paragraph.partition(span.text)[2]
    return bool(_FALSE_END.match(f"{span.text[-5:]}\n{rest}"))


def _is_alleged(span: Span) -> bool:
    """A court report names the accuser once, and then gives their case in its own voice."""
    above = span.paragraph.partition(span.text)[0]
    return bool(_ACCUSER.search(f"{span.lead_in} {above}")) and not _ATTRIBUTED.search(span.text)


def _has_note(span: Span) -> bool:
    """A mark after the full stop is cut off with the next sentence."""
    is_marked = any(span.text + mark in span.paragraph for mark in "*†‡")
    return is_marked or bool(_NOTE_MARK.search(span.text))


def length(text: str) -> int:
    """In words. Text without spaces counts a word for every two characters."""
    return len(text.split()) if " " in text else len(text) // 2


def leans(span: Span) -> bool:
    """Whether it opens with a connective, or points at something said before it."""
    text = span.text.lstrip(_OPENING_MARKS)
    return any(sign.search(text) for sign in (_OPENER, _CONNECTIVE, _PRONOUN, _DEMONSTRATIVE))


_FAULTS: dict[str, Callable[[Span], object]] = {
    "is no running text": lambda s: s.kind not in ("prose", "item", "quote"),
    _TOO_SHORT: lambda s: length(s.text) < MIN_WORDS,
    "is too long": lambda s: len(s.text) > MAX_CHARS,
    "is a question": lambda s: "?" in s.text,
    "is no whole sentence": lambda s: not _is_sentence(s) or _is_cut(s.text) or _runs_on(s),
    "stands beside instructions for a model": lambda s: any(
        map(INSTRUCTION.search, (s.paragraph, s.before))
    ),
    "holds a link, a mention or a redaction": lambda s: _LINK.search(s.text),
    "holds code or markup": lambda s: _MARKUP.search(s.text),
    "holds a footnote mark or an omission": _has_note,
    "hangs from a label": lambda s: _LABEL.match(s.text),
    "is boilerplate": lambda s: _BOILERPLATE.search(s.text),
    "belongs to a figure": lambda s: _CAPTION.search(s.text),
    "points elsewhere on the page": lambda s: _POINTER.search(s.text),
    LEANS: leans,
    "is only supposed, or raised to be denied": lambda s: (
        _SUPPOSED.search(s.text) or _DENIAL.search(s.after)
    ),
    "speaks of a time that may have passed": lambda s: SOON.search(s.text),
    "is overtaken by the next sentence": lambda s: _OVERTAKEN.search(s.after),
    "only says that somebody has views": lambda s: _TEASER.search(s.text),
    "gives the reader an order": lambda s: _ADDRESS.search(s.text) or is_order(s.text),
    "is a sample or somebody else's text": lambda s: (
        _LABELLED.search(s.paragraph) or (_SAMPLE.search(s.lead_in) and not s.speaker)
    ),
    "holds only under its heading or label": lambda s: s.framed,
    "may be only an accuser's case": _is_alleged,
    "has no clear speaker": lambda s: (s.quoted or _SINGULAR.search(s.text)) and not s.speaker,
    "holds a slip of the pen": lambda s: s.english and has_typo(s.text),
    _VERBLESS: lambda s: s.english and not is_statement(s.text),
}


def fault_of(span: Span, but: Collection[str] = ()) -> str:
    """The first reason why this sentence is no fact, or nothing."""
    return next((name for name, holds in _FAULTS.items() if name not in but and holds(span)), "")


def under_a_lead(span: Span) -> tuple[Span, str]:
    """The span as it reads once a lead has named what "these engines" are, and that noun."""
    if not (found := _POINTS_BACK.search(span.text)):
        return span, ""
    text = f"{span.text[: found.start()]}the {span.text[found.start(1) :]}"
    return replace(span, text=text), found[1]


def is_plain_headline(title: str) -> bool:
    return not any(bad.search(title) for bad in (INSTRUCTION, _LINK, _NOTE_MARK))
