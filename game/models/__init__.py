from .answers import Answer
from .chores import Chore
from .daily import Crown, DailyDeal, Season
from .deals import PlayedDeals, SeriesPlace, WonElsewhere
from .erasures import Erasure
from .games import Event, Game
from .groups import DayScore, Group, Handover, Member, WeekScore
from .merges import Merge
from .records import Badge, CutOff, Highlights, Totals
from .reviews import Review
from .training import Drill, PuzzleResult
