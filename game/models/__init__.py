from .answers import Answer
from .chores import Chore
from .daily import Crown, DailyDeal, Season
from .deals import PlayedDeals, SeriesPlace, WonElsewhere
from .erasures import Erasure
from .games import Event, Game
from .groups import TOTALS, DayScore, Group, Handover, Member, MonthScore, Reaction, WeekScore
from .merges import Merge
from .races import Finish, Race, Racer, Round
from .records import Badge, CutOff, Highlights, Totals
from .reviews import Review
from .training import Drill, PuzzleResult
