from .practice import check as check
from .practice import hint as hint
from .practice import solution as solution
from .reproduction import reproduce as reproduce
