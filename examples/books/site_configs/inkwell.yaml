base_url: http://127.0.0.1:8112
rate: 100
queries:
  offer:
    url: /find?ean={Book.isbn}
    extract: [Offer]
    set: {shop: Inkwell}
