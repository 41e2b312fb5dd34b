package render

import (
	"fmt"
	"strings"
	"time"

	"twins/internal/audit/history"
)

// axisOf returns a function that places a date between the start of the charts and the last commit, from 0 to 1.
func axisOf(h *history.History) func(date string) float64 {
	day := func(date string) float64 {
		parsed, _ := time.Parse(time.DateOnly, date) // history wrote it
		return float64(parsed.Unix())
	}
	from, to := day(chartStart(h)), day(h.To)
	return func(date string) float64 { return min(max((day(date)-from)/max(to-from, 1), 0), 1) }
}

// chartStart is the day of the first rule, which in an old repository is years after the first commit.
func chartStart(h *history.History) string {
	start := h.To
	for _, series := range h.Series {
		if len(series.Points) > 0 {
			start = min(start, series.Points[0].Date)
		}
	}
	return start
}

// peak is at least 1, so that it can divide.
func peak(series history.Series) int {
	top := 1
	for _, point := range series.Points {
		top = max(top, point.Count)
	}
	return top
}

// steps returns the SVG path of a series in a box of 100 by 100.
func steps(h *history.History, series history.Series) string {
	var path strings.Builder
	path.WriteString("M0 100")
	axis, top := axisOf(h), peak(series)
	for _, point := range series.Points {
		fmt.Fprintf(&path, "H%.2fV%.2f", 100*axis(point.Date), 100-percent(point.Count, top))
	}
	return path.String() + "H100"
}
