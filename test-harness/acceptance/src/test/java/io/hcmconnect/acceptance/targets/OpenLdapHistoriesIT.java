package io.hcmconnect.acceptance.targets;

import io.hcmconnect.servers.OpenLdapServer;

class OpenLdapHistoriesIT extends DirectoryHistories {
    OpenLdapHistoriesIT() {
        super(OpenLdapServer.start());
    }
}
