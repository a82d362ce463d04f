from .equivalence import class_map as class_map
from .equivalence import dendrogram as dendrogram
from .style import colour as colour
from .style import figure as figure
from .style import marker as marker
from .systems import surface as surface
from .systems import terms as terms
from .tables import show as show
