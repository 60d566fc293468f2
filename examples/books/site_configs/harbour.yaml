base_url: http://127.0.0.1:8111
rate: 100
queries:
  books_by_author:
    url: /search?author={Author.name}
    extract: [Book]
  book:
    url: /book/{Book.isbn}
    extract: [Book, Offer]
    set: {Offer.shop: Harbour Books}
