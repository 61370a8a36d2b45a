"""Text that means something to Liquid, Hugo, kramdown, YAML or HTML."""

import random

WORDS = r"""
{::nomarkdown} {::options} {#id} <script>x</script> <!--more--> <b <http://a.b> $$x$$ $5
[a](javascript:x) ![i](x) [^1] [^1]: [a]: *[A]: &amp; &#123; &copy AT&T :smile: \(
https://example.org www.example.org a@example.org HAHAHUGOSHORTCODE-s0-HBHB HUGOMORE42
--- +++ ``` ~~x~~ ... -- << >> 1. 2) 1/2 (c) ** __ it's %} }} {{ {% x
新模型 نموذج 🚀 👩‍💻 café word
"""
PIECES = [
    *["{{ site.title }}", "{% endraw %}", "{% include x %}", "{{< ref x >}}", "{{% x %}}"],
    "{: onclick=x}",
    *WORDS.split(),
    *"\\`*_{}[]<>&#|$~^\"'@=+-:!().,;?/%",
    *[" "] * 25,
    *["\n", "\n\n", "\t", "    ", "\x00", "\x1b", "\u2028", "\u202e", "\x85", "\xa0"],
]


def awkward_texts(count, seed):
    chance = random.Random(seed)
    mixed = ("".join(chance.choices(PIECES, k=chance.randint(1, 8))) for _ in range(count))
    return [*PIECES, *(f"{piece} x" for piece in PIECES), *mixed]
