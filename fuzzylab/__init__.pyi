from . import course as course
from . import data as data
from . import matlab as matlab
from . import plots as plots
from . import widgets as widgets
