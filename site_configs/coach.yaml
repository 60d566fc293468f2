# The sample coach site, which `kb-builder demo` serves.
base_url: http://127.0.0.1:8103
rate: 1000
concurrency: 4
queries:
  coaches_from_city:
    url: /lines.php?from={City.name}
    extract: [Coach]
  coach_station:
    url: /station.php?name={CoachStation.name}
    extract: [CoachStation]
