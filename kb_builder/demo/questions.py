"""What the demo asks of the base that it has grown."""

QUESTIONS = {
    "What did one seed grow into?": """
SELECT ?class (COUNT(?entity) AS ?entities)
WHERE {
  VALUES ?class { :City :Station :Airport :CoachStation :Train :Stop :Flight :Coach }
  ?entity a ?class
}
GROUP BY ?class ORDER BY DESC(?entities) ?class""",
    "Which trains leave 北京 for 上海?": """
SELECT ?train ?leaves ?arrives ?fare
WHERE {
  ?service :number ?train ; :origin/:city/:name "北京" ; :departure ?leaves .
  ?stop :train ?service ; :station/:city/:name "上海" ; :arrival ?arrives .
  OPTIONAL { ?stop :fare ?fare }
}
ORDER BY ?leaves LIMIT 5""",
    "Which cities have the most departures, on all three sites together?": """
SELECT ?city (COUNT(?service) AS ?services)
WHERE { ?service (:origin|:fromAirport|:fromCoachStation)/:city/:name ?city }
GROUP BY ?city ORDER BY DESC(?services) ?city LIMIT 5""",
}
