# lawsmith refit 'counts = a*exp(-t/tau) + background' decay.csv --config refit.yaml
loss: poisson
