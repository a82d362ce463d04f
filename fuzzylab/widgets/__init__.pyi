from .levels import LambdaExplorer as LambdaExplorer
