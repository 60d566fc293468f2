base_url: http://127.0.0.1:8113
rate: 100
queries:
  stock:
    url: /stock
    extract: [Offer]
    set: {shop: 青竹书店}
