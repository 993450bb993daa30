// Reading and writing colliders.
#pragma once
