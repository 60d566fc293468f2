# The sample flight site, which `kb-builder demo` serves.
base_url: http://127.0.0.1:8102
rate: 1000
concurrency: 4
queries:
  flights_from_city:
    url: /departures?city={City.name}
    extract: [Flight]
  airport_guide:
    url: /airports/{Airport.name}
    extract: [Airport]
