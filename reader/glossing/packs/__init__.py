"""Term packs: mining a Wikipedia dump for senses that the dictionary lacks, and choosing among them."""
