# The sample train site, which `kb-builder demo` serves.
base_url: http://127.0.0.1:8101
encoding: gbk
rate: 1000
concurrency: 8
queries:
  trains_at_station:
    url: /search.asp?station={Station.name}
    extract: [Station, Train]
  stops_of_train:
    url: /train/{Train.number}.html
    extract: [Train, Stop]
