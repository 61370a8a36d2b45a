"""The sources of a desk that was given none: AI labs, papers, press and blogs."""

from byline.config.sources import SourceSettings

_FEEDS = {
    "OpenAI": "https://openai.com/news/rss.xml",
    "Hugging Face": "https://huggingface.co/blog/feed.xml",
    "Google DeepMind": "https://deepmind.google/blog/rss.xml",
    "Google Research": "https://research.google/blog/rss/",
    "Google": "https://blog.google/innovation-and-ai/technology/ai/rss/",
    "Microsoft Research": "https://www.microsoft.com/en-us/research/feed/",
    "Berkeley AI Research": "https://bair.berkeley.edu/blog/feed.xml",
    "NVIDIA Developer": "https://developer.nvidia.com/blog/feed",
    "Together AI": "https://www.together.ai/blog/rss.xml",
    "arXiv cs.AI": "https://rss.arxiv.org/rss/cs.AI",
    "arXiv cs.CL": "https://rss.arxiv.org/rss/cs.CL",
    "TechCrunch": "https://techcrunch.com/category/artificial-intelligence/feed/",
    "The Verge": "https://www.theverge.com/rss/ai-artificial-intelligence/index.xml",
    "Ars Technica": "https://arstechnica.com/ai/feed/",
    "MIT Technology Review": "https://www.technologyreview.com/topic/artificial-intelligence/feed/",
    "The Decoder": "https://the-decoder.com/feed/",
    "MIT News": "https://news.mit.edu/topic/mitartificial-intelligence2-rss.xml",
    "Lilian Weng": "https://lilianweng.github.io/index.xml",
    "The Gradient": "https://thegradient.pub/rss/",
    "Simon Willison": "https://simonwillison.net/atom/everything/",
    "Import AI": "https://jack-clark.net/feed/",
    "Interconnects": "https://www.interconnects.ai/feed",
    "Ahead of AI": "https://magazine.sebastianraschka.com/feed",
    "Latent Space": "https://www.latent.space/feed",
    "Hacker News": "https://hnrss.org/frontpage",
}
_WIKIPEDIA = (
    "Large language model",
    "Transformer (deep learning architecture)",
    "Retrieval-augmented generation",
    "Reinforcement learning from human feedback",
    "Mixture of experts",
    "Diffusion model",
    "Knowledge distillation",
    "Word embedding",
    "Attention (machine learning)",
    "Neural scaling law",
    "Federated learning",
    "Intelligent agent",
)

FEEDS = tuple(SourceSettings(url=url, name=name) for name, url in _FEEDS.items())
SEEDS = tuple(
    SourceSettings(
        url=f"https://en.wikipedia.org/wiki/{title.replace(' ', '_')}", name=title, kind="seed"
    )
    for title in _WIKIPEDIA
)
