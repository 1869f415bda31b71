# Prey and predators in three valleys, simulated at uneven times with 1% noise from
#   dhares/dyear = hares*(1.1 - 0.4*lynx)    dlynx/dyear = lynx*(0.1*hares - 0.4)
data:
  file: populations.csv
  time: year
  trajectory: valley
