"""The queue, verdicts, and the policy that lets a draft out."""
