"""The method of Zhao, Wang, Zou, Ng and Ng, "Automatically Learning User Preferences for Personalized
Service Composition": similar shoppers, the filters and the ablation. Its features are in `features.paper`.
"""
