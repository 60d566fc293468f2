"""Sample sites with generated data, and the demo that grows a knowledge base from them."""
