"""Time fuzzylab beside its peers: python3 run.py --group peers python -m benchmarks [PART ...]"""
