# Every later version must open this file and read first_format.html with it. Do not edit either.
format: 1
rules:
- class: Shop
  records: "//div[has-class('shop')]"
  required: [name]
  least: 2
  ignore: [Fax]
  fields:
    name: h2
    city: [{label: Town}, {above: //h1, after: Shops in, confidence: 0.5}]
    phone: {label: Phone, nth: 2}
    staff: {path: p, line: 1, split: '|', part: -1, before: people, find: integer}
    opened: {path: p, pattern: 'since (\S+)'}
    tags: {path: em, many: true, each: ','}
  rules:
  - class: Item
    records: .//tr
    fields:
      code: {column: Ref}
      link: {column: Ref, link: true}
      price: {column: Price (kr), unit: kr}
- class: Shelf
  records: $source
  head: /* shelves
  tail: '*/'
  open: '{'
  close: '}'
  fields:
    topic: {left: "'", right: "'"}
- class: Talk
  records: //dl
  starts: dt
  fields:
    starts: {match: 'from [ <time> ]'}
- class: Appointment
  records: //blockquote
  match: '[person: <capital>{2} ] was named [post: <any>{1,8} ] .'
  fields: {person: {}, post: {}}
