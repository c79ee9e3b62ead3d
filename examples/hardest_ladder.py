"""Finds the four-letter English words that are furthest apart, and the best ladder between them."""

from gladder import ladder

graph = ladder.Graph(length=4)
ladders = graph.solve(*graph.statistics().diameter_pairs[0])
print(f"{ladders.steps} steps from {ladders.start} to {ladders.goal}, in {ladders.count} ways:")
print(*ladders.best())
