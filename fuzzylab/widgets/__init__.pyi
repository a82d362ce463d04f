from .levels import LambdaExplorer as LambdaExplorer
from .squaring import SquaringExplorer as SquaringExplorer
