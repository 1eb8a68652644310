"""Reading a downloaded copy of WearVox (Lin et al., arXiv:2601.02391) as scenarios."""
