_G.counterRuns = (_G.counterRuns or 0) + 1
return {}
